// A thread that thins session logs. It has none of the formats' rules, and so starts quickly.
import { serve } from "../src/node/sessions/pool.ts";
import { thin } from "../src/node/sessions/thinning/index.ts";

serve(thin);
