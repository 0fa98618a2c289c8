export { anthropicRefusal, anthropicUsage, AnthropicUsage, fromAnthropic } from "./anthropic.ts";
export { bedrockUsage } from "./bedrock.ts";
export { geminiUsage } from "./gemini.ts";
export { geminiToolUse, openaiToolUse } from "./hosted-tools.ts";
export { openaiUsage } from "./openai.ts";
export { loadPrices, type PriceBook, type PriceTerms } from "./price-book.ts";
export { checkSeller, howToPrice, oldTableWarning, unpriced } from "./price-notices.ts";
export { PRICE_SLOT_MS } from "./price-table.ts";
export { SELF_HOSTED, UNKNOWN_SELLER } from "./sellers.ts";
export { Costing, zeroCostWarning, type CostingNotes } from "./costing.ts";
export {
  hasTokens,
  tokenCount,
  callIsLowerBound,
  isOwn,
  knownCost,
  runTotals,
  sumTokens,
  totalOf,
  type KnownCost,
} from "./totals.ts";
export { repricedTables, type CostTables } from "./what-if.ts";
export { Extras, extrasOf, pricingColumn, tierOf, type Usage } from "./usage.ts";
export * from "./sql.ts";
