// A network that is slow, uneven, and can be cut.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Each way, so a round trip takes 300 ms and up to 200 ms more. */
const DELAY_MS = 150;
const JITTER_MS = 100;

/**
 * Passes on all that one socket gets, late but in order.
 * @param {import("node:net").Socket} from
 * @param {import("node:net").Socket} to
 */
function delay(from, to) {
  let queue = Promise.resolve();
  /** @param {() => void} act */
  const later = (act) => {
    queue = Promise.all([queue, sleep(DELAY_MS + Math.random() * JITTER_MS)]).then(act);
  };
  from.on("data", (data) => later(() => to.write(data)));
  from.on("close", () => later(() => to.destroy()));
  from.on("error", () => from.destroy());
}

/**
 * Starts a proxy to a server. `cut` drops every open connection.
 * @param {string} url
 * @returns {Promise<{ url: string, cut: () => void, stop: () => void }>}
 */
export async function startSlowNetwork(url) {
  /** @type {import("node:net").Socket[]} */
  const sockets = [];
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: Number(new URL(url).port), noDelay: true });
    sockets.push(near, far);
    delay(near, far);
    delay(far, near);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (proxy.address());
  const cut = () => {
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  return {
    url: `http://127.0.0.1:${port}/`,
    cut,
    stop() {
      cut();
      proxy.close();
    },
  };
}
