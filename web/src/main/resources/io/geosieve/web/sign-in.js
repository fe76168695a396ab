import { access, hasToken, setToken } from "./api.js";
import { byId } from "./dom.js";

/** Takes the token from a member's sign-in link, and out of the address. */
function signInFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get("token");
  if (token === null) return;
  if (/^[!-~]+$/.test(token)) setToken(token);
  fragment.delete("token");
  history.replaceState(null, "", location.pathname + (fragment.size > 0 ? `#${fragment}` : ""));
  byId("sign-in", HTMLDialogElement).close();
}

/** Asks for the token whenever the member wants one. */
export function offerSignIn() {
  signInFromAddress();
  addEventListener("hashchange", signInFromAddress);
  const dialog = byId("sign-in", HTMLDialogElement);
  const input = byId("token", HTMLInputElement);
  access.addEventListener("unauthorized", () => {
    byId("token-refused", HTMLElement).hidden = !hasToken();
    if (!dialog.open) dialog.showModal();
  });
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    setToken(input.value.trim());
    input.value = "";
    dialog.close();
  });
}
