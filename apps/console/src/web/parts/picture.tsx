import { useState } from "preact/hooks";
import { useSession } from "../session.js";
import { Empty } from "./states.js";

/** In an `<img>` an SVG runs no script and loads nothing. */
export function Picture({ src, alt }: { src: string; alt: string }) {
  const address = `${src}&epoch=${useSession().epoch}`;
  const [broken, setBroken] = useState<string>();
  if (broken === address)
    return <Empty title="This image cannot be shown">Its bytes are not what its name says.</Empty>;
  return (
    <div class="picture">
      <img src={address} alt={alt} onError={() => setBroken(address)} />
    </div>
  );
}
