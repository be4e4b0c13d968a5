import { files } from "./files.js";
import { setScope } from "./storage.js";

const RETRY_MS = 1000;
const LACKS_FILE = 409;

/** Sends messages to Python. Each holds all that Python needs, so it is safe to send again. */
export class Service {
  #isLost = false;

  /** @param {Host} host @param {(isLost: boolean) => void} [connectionChanged] */
  constructor(host, connectionChanged) {
    this.host = host;
    this.connectionChanged = connectionChanged;
    setScope(host.base);
    files.removeOld();
  }

  /** @template Answer @param {string} name @param {object} message @param {AbortSignal} [signal] @returns {Promise<Answer>} */
  async ask(name, message, signal) {
    return json(await this.fetch(name, message, signal));
  }

  /** Throws Python's sentence if it refuses. @param {string} name @param {object} message @param {AbortSignal} [signal] */
  async fetch(name, message, signal) {
    const send = () => this.#send(name, JSON.stringify({ files: files.list(), ...message }), signal);
    let reply = await send();
    // Python may lack more than one file, such as the one that is open and the one that is being chosen.
    for (let tries = files.list().length; tries && reply.status === LACKS_FILE; tries--) {
      const { file } = json(reply);
      const content = await files.content(file);
      if (content) await this.upload(file.name, content, signal);
      reply = await send();
    }
    return accepted(reply);
  }

  /** Keeps a file if Python can read it. @param {string} name @param {ArrayBuffer} content @param {AbortSignal} [signal] */
  async upload(name, content, signal) {
    /** @type {StoredFile} */
    const file = json(accepted(await this.#send("file", new Blob([`${JSON.stringify(name)}\n`, content]), signal)));
    await files.add(file, content);
    return file;
  }

  /** Tries again until Python is reached. @param {string} name @param {string | Blob} body @param {AbortSignal} [signal] */
  async #send(name, body, signal) {
    for (;;) {
      const reply = await this.host.send(name, body, signal);
      signal?.throwIfAborted();
      const wasLost = this.#isLost;
      this.#isLost = !reply;
      if (this.#isLost !== wasLost) this.connectionChanged?.(this.#isLost);
      if (reply) return reply;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {Reply} reply */
const json = ({ body }) => JSON.parse(new TextDecoder().decode(body));

/** @param {Reply} reply */
function accepted(reply) {
  if (reply.status === 200) return reply;
  const isOurs = reply.type.startsWith("application/json");
  throw new Error(isOurs ? json(reply).error : `The server could not answer (status ${reply.status}).`);
}
