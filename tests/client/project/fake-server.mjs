import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Starts a server that sends `replies` in order, and then repeats the last. A reply is
 * [status, body, headers], "hang up" or "never answer".
 */
export async function fakeServer(test, ...replies) {
  const requests = [];
  const server = createServer((request, response) => {
    const reply = replies[requests.length] ?? replies.at(-1);
    requests.push({ line: `${request.method} ${request.url}`, ...request.headers, at: Date.now() });
    server.emit(request.method);
    if (reply === "hang up") return request.socket.destroy();
    if (reply === "never answer") return;
    const [status, body, headers] = reply;
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server };
}

export const problem = (status, code, headers) => [status, { status, code }, headers];
