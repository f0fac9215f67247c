export type { Embedding, SearchHit, SearchOptions, SearchResults } from "./types.js";
