import { href, type Params, useParams } from "../../route.js";
import { useSession } from "../../session.js";

/** The path and the revision that the Files view shows. The past never changes, so it has no stamp. */
export function usePlace() {
  const { path = "/", at } = useParams();
  const { revision } = useSession();
  return {
    path,
    at,
    stamp: at === undefined ? revision : undefined,
    linkTo: (to: string, params?: Params) => href("files", { path: to, at, ...params }),
  };
}
