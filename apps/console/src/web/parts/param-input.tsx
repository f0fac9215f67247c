import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Shows a parameter of the address, and otherwise leaves alone what is being typed, though the page redraws. */
export function ParamInput({ param = "", ...props }: { param: string | undefined } & ComponentProps<"input">) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current.value !== param) input.current.value = param;
  }, [param]);
  return <input {...props} ref={input} autocomplete="off" spellcheck={false} />;
}
