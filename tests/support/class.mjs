// Scripted guests in a room.
import { WebSocket } from "ws";

/**
 * Joins a room, and answers each flashed word as `answer` says. Where that gives undefined, it waits.
 * @param {string} url The server's.
 * @param {string} code
 * @param {string} name
 * @param {(word: { index: number, text: string }) => Promise<string | undefined> | string | undefined} answer
 * @returns {Promise<WebSocket>} Once it has a seat.
 */
export function pupil(url, code, name, answer) {
  const socket = new WebSocket(`${url.replace("http", "ws")}api/v1/live?room=${code}&guest=${crypto.randomUUID()}`);
  socket.onopen = () => socket.send(JSON.stringify({ type: "join", name }));
  return new Promise((seated) => {
    socket.onmessage = async ({ data }) => {
      const message = JSON.parse(String(data));
      if (message.type === "standings") seated(socket);
      const text = message.type === "word" ? await answer(message) : undefined;
      if (text !== undefined) socket.send(JSON.stringify({ type: "answer", index: message.index, text }));
    };
  });
}
