// A thread that reads families of session logs.
import { runJob } from "../src/node/sessions/job.ts";
import { serve } from "../src/node/sessions/pool.ts";

serve(runJob);
