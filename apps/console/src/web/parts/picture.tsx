import { useState } from "preact/hooks";
import { Empty } from "./states.js";

/** In an `<img>` an SVG runs no script and loads nothing. */
export function Picture({ src, alt }: { src: string; alt: string }) {
  const [isBroken, setBroken] = useState(false);
  if (isBroken) return <Empty title="This image cannot be shown">Its bytes are not what its name says.</Empty>;
  return (
    <div class="picture">
      <img src={src} alt={alt} onError={() => setBroken(true)} />
    </div>
  );
}
