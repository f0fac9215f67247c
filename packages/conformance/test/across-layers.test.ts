import { onEveryBackend } from "./on-backends.js";

onEveryBackend("across layers");
