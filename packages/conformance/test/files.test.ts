import { onEveryBackend } from "./on-backends.js";

onEveryBackend("files", "keys", "in a mount point");
