export { installBuilt } from "./project.js";
