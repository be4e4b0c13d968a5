import { files, openStorage } from "./storage.js";

const RETRY_MS = 1000;
const LACKS_FILE = 409;

/** Messages to Python. Each holds all that it needs, so it is safe to send again. Fires "lost" and "back". */
export class Service extends EventTarget {
  #lost = false;

  /** @param {Host} host */
  constructor(host) {
    super();
    this.host = host;
    openStorage(host.base);
  }

  /** @template Answer @param {string} name @param {object} message @param {AbortSignal} [signal] @returns {Promise<Answer>} */
  async ask(name, message, signal) {
    return JSON.parse(new TextDecoder().decode((await this.fetch(name, message, signal)).body));
  }

  /** A refusal is thrown with Python's sentence. @param {string} name @param {object} message @param {AbortSignal} [signal] */
  async fetch(name, message, signal) {
    const send = () => this.#send(name, JSON.stringify({ files: files.list(), ...message }), signal);
    let reply = await send();
    // A message can need two files: the one that is open, and the one that is being chosen.
    for (let tries = files.list().length; tries && reply.status === LACKS_FILE; tries--) {
      /** @type {StoredFile} */
      const file = json(reply).file;
      const content = await files.content(file);
      await (content ? this.upload(file.name, content, signal) : files.unlist(file));
      reply = await send();
    }
    return accepted(reply);
  }

  /** Has Python read a file, and keeps it if it can be read. @param {string} name @param {ArrayBuffer} content @param {AbortSignal} [signal] */
  async upload(name, content, signal) {
    /** @type {StoredFile} */
    const file = json(accepted(await this.#send("file", new Blob([`${JSON.stringify(name)}\n`, content]), signal)));
    await files.add(file, content);
    return file;
  }

  /** Waits out a lost connection. @param {string} name @param {string | Blob} body @param {AbortSignal} [signal] */
  async #send(name, body, signal) {
    for (;;) {
      const reply = await this.host.send(name, body, signal);
      signal?.throwIfAborted();
      if (this.#lost === Boolean(reply)) {
        this.#lost = !reply;
        this.dispatchEvent(new Event(reply ? "back" : "lost"));
      }
      if (reply) return reply;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {Reply} reply */
function json({ body }) {
  return JSON.parse(new TextDecoder().decode(body));
}

/** @param {Reply} reply */
function accepted(reply) {
  if (reply.status === 200) return reply;
  const isOurs = reply.type.startsWith("application/json");
  throw new Error(isOurs ? json(reply).error : `The server could not answer (status ${reply.status}).`);
}
