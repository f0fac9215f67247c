export { hasCode, inContext } from "./error.js";
export { getOne, scanAll, scanOne, scanPages } from "./read.js";
export { checkInteger, checkName, checkOptions, checkString } from "./validate.js";
