// A public site on loopback: a browser reaches a relay, the relay a TLS proxy, and the proxy the server.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

const HOST = "127.0.0.1";

async function listen(server) {
  await once(server.listen(0, HOST), "listening");
  return server.address().port;
}

/** Works as nginx does by default: it sends the server's own `Host`, and weakens tags as when it compresses. */
export class TlsProxy {
  /** The server's port, once it has one. */
  target = 0;

  async start(folder) {
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
    const recipe = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost";
    execFileSync("openssl", [...recipe.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
    this.server = createHttpsServer({ key: readFileSync(key), cert: readFileSync(cert) });
    this.server.on("request", (asked, answer) => {
      const passed = this.#pass(asked).on("error", () => answer.destroy());
      passed.on("response", (response) => {
        const { statusCode, headers } = response;
        answer.writeHead(statusCode, { ...headers, ...(headers.etag && { etag: `W/${headers.etag}` }) });
        response.pipe(answer);
      });
    });
    this.server.on("upgrade", (asked, near) => {
      near.on("error", () => near.destroy());
      const passed = this.#pass(asked);
      for (const failure of ["error", "response"]) passed.on(failure, () => near.destroy());
      passed.on("upgrade", (response, far, head) => {
        const lines = Object.entries(response.headers).map(([name, value]) => `${name}: ${value}\r\n`);
        near.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
        near.write(head);
        pipeline(near, far, near, () => {});
      });
    });
    this.port = await listen(this.server);
  }

  #pass(asked) {
    const headers = { ...asked.headers, host: `${HOST}:${this.target}` };
    const { method, url: path } = asked;
    return asked.pipe(request({ host: HOST, port: this.target, method, path, headers, agent: false }));
  }
}

/** Passes bytes on as well or as badly as a test wants. */
export class Relay {
  /** Of each way, in milliseconds. */
  delay = 0;
  /** The ways in which traffic is lost, "up" and "down". A connection that has lost some stays open and mute. */
  dropping = [];
  #sockets = new Set();

  async start(target) {
    this.server = createServer({ noDelay: true }, (near) => {
      const far = connect({ host: HOST, port: target, noDelay: true });
      this.#forward(near, far, "up");
      this.#forward(far, near, "down");
    });
    this.port = await listen(this.server);
  }

  #forward(from, to, way) {
    let [queue, isMute] = [Promise.resolve(), false];
    const later = (step) => {
      const due = new Promise((resolve) => setTimeout(resolve, this.delay));
      isMute ||= this.dropping.includes(way);
      if (!isMute) queue = queue.then(() => due).then(step);
    };
    this.#sockets.add(from);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => {});
  }

  /** Breaks every connection, and lets new ones through whole. */
  cut() {
    this.dropping = [];
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }
}
