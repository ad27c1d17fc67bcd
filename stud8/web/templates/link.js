// The way to the server. The host's token leaves the address bar at once, so that an address is
// safe to pass on. A guest's stays there, as his way back to his seat.
import { $ } from "./dom.js";

const query = new URLSearchParams(location.search);
if (query.has("token")) {
  localStorage.setItem("token", query.get("token"));
  history.replaceState(null, "", location.pathname + location.hash);
}

export const isGuest = query.has("invite");

/** An address on the server, such as "/study/upload", with the token that opens it. */
export function signedUrl(path) {
  const url = new URL(path, location.origin);
  url.searchParams.set("token", query.get("invite") ?? localStorage.getItem("token") ?? "");
  return url.href;
}

/**
 * Keeps a socket open, and hands each message to the handler for its `type`. `open` is called at
 * each connection. Returns `send(type, fields)`, which drops a message while there is none.
 */
export function connect(path, handlers) {
  let socket;
  let failures = 0;
  const dial = () => {
    socket = new WebSocket(signedUrl(path).replace("http", "ws"));
    socket.onopen = () => {
      failures = 0;
      $("offline").hidden = true;
      handlers.open?.();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      handlers[message.type](message);
    };
    socket.onclose = async () => {
      const reply = await fetch(signedUrl(path)).catch(() => null);
      const isRefused = reply?.status === 403;
      const remedy = isGuest ? "Ask the host for another." : "Open the one that stud8 web printed.";
      $("offline").textContent = isRefused
        ? `This link doesn't open the room. ${remedy}`
        : "The connection is lost. Trying again…";
      $("offline").hidden = false;
      setTimeout(dial, Math.min(250 * 2 ** failures++, 4000));
    };
  };
  dial();
  return (type, fields) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...fields, type }));
  };
}
