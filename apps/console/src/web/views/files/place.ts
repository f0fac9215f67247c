import { href, numberOf, type Params, useParams } from "../../route.js";
import { useSession } from "../../session.js";

/** The path and the revision that the Files view shows. The past never changes, but a snapshot can be taken anew. */
export function usePlace() {
  const { path = "/", at } = useParams();
  const { revision, activity } = useSession();
  const past = numberOf(at);
  return {
    path,
    at,
    stamp: at === undefined ? revision : past === undefined ? activity : past <= revision,
    linkTo: (to: string, params?: Params) => href("files", { path: to, at, ...params }),
  };
}
