import { onEveryBackend } from "./on-backends.js";

onEveryBackend("in a fork", "in a fork of a fork");
