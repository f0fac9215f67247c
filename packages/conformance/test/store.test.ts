import { onEveryBackend } from "./on-backends.js";

onEveryBackend("store", "calls");
