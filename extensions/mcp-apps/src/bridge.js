// The bridge between a view and its host: JSON-RPC over `postMessage`.
// It is put into a view's HTML as it is, and defines one global, `McpBridge`.

/**
 * @typedef {object} ToolResult
 * @property {{ type: string, text?: string }[]} content
 * @property {any} [structuredContent]
 * @property {boolean} [isError]
 */

/**
 * What the host says of the place where the view is shown. The spec has more members.
 * @typedef {object} HostContext
 * @property {"light" | "dark"} [theme]
 * @property {{ variables?: Record<string, string | undefined> }} [styles]
 * @property {"inline" | "fullscreen" | "pip"} [displayMode]
 * @property {string} [locale]
 * @property {string} [timeZone]
 */

/**
 * @typedef {object} BridgeOptions
 * @property {string} name The view's name for itself.
 * @property {string} [version]
 * @property {("inline" | "fullscreen" | "pip")[]} [displayModes] Only "inline" by default.
 * @property {(args: Record<string, unknown>) => void} [onToolInput] The tool has been called.
 * @property {(result: ToolResult) => void} [onToolResult] It has ended, perhaps with `isError`.
 * @property {(reason?: string) => void} [onToolCancelled] It will have no result.
 * @property {(context: HostContext) => void} [onHostContext] At the start, and at each change.
 * @property {() => void | Promise<void>} [onTeardown] The host waits for this, and removes the view.
 */

/**
 * @typedef {object} JsonRpcMessage
 * @property {string | number} [id]
 * @property {string} [method]
 * @property {any} [params]
 * @property {any} [result]
 * @property {{ code: number, message: string }} [error]
 */

// biome-ignore lint/correctness/noUnusedVariables: the view's own script uses it.
class McpBridge {
  /** @type {HostContext} */
  hostContext = {};

  /**
   * The end of the handshake, which gives the host's `hostInfo` and `hostCapabilities`.
   * @type {Promise<any>}
   */
  ready;

  #options;
  #lastId = 0;

  /** @type {Map<unknown, (response: JsonRpcMessage) => void>} */
  #pending = new Map();

  /**
   * Connects to the host. Handlers are given here, so that none can miss its message.
   * @param {BridgeOptions} options
   */
  constructor(options) {
    this.#options = options;
    window.addEventListener("message", (event) => this.#receive(event));
    this.ready = this.#initialize();
  }

  /**
   * Calls a tool of the view's server. If the tool fails, that is in the result.
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @returns {Promise<ToolResult>}
   */
  callTool(name, args = {}) {
    return this.request("tools/call", { name, arguments: args });
  }

  /**
   * Sends any request, such as `resources/read`, `ui/open-link` or `ui/update-model-context`.
   * A refusal rejects with an `Error`, whose `cause` is the JSON-RPC error.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  async request(method, params = {}) {
    await this.ready;
    return this.#exchange(method, params);
  }

  /**
   * Sends any notification, such as `notifications/message`.
   * @param {string} method
   * @param {object} [params]
   */
  async notify(method, params = {}) {
    await this.ready;
    this.#post({ method, params });
  }

  async #initialize() {
    const { name, version = "0", displayModes = ["inline"] } = this.#options;
    const result = await this.#exchange("ui/initialize", {
      protocolVersion: "2026-01-26",
      appInfo: { name, version },
      appCapabilities: { availableDisplayModes: displayModes },
    });
    this.#post({ method: "ui/notifications/initialized", params: {} });
    this.#reportSizes();
    // An error in the view's own handler must not fail the handshake.
    queueMicrotask(() => this.#changeContext(result.hostContext));
    return result;
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  async #exchange(method, params) {
    this.#lastId += 1;
    const id = this.#lastId;
    this.#post({ id, method, params });
    /** @type {JsonRpcMessage} */
    const response = await new Promise((resolve) => this.#pending.set(id, resolve));
    if (response.error) {
      throw new Error(response.error.message, { cause: response.error });
    }
    return response.result;
  }

  /** @param {JsonRpcMessage} message */
  #post(message) {
    // A sandboxed view cannot know its host's origin.
    window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }

  /** @param {MessageEvent} event */
  #receive(event) {
    // Any frame can post to this one. Only its parent is the host, and a page with none has no host.
    const isFromHost = event.source === window.parent && window.parent !== window;
    if (!isFromHost || event.data?.jsonrpc !== "2.0") {
      return;
    }
    /** @type {JsonRpcMessage} */
    const message = event.data;
    if (message.method === undefined) {
      this.#pending.get(message.id)?.(message);
      this.#pending.delete(message.id);
    } else if (message.id === undefined) {
      this.#onNotification(message.method, message.params ?? {});
    } else {
      this.#onRequest(message.id, message.method);
    }
  }

  /**
   * @param {string} method
   * @param {any} params
   */
  #onNotification(method, params) {
    switch (method) {
      case "ui/notifications/tool-input":
        this.#options.onToolInput?.(params.arguments ?? {});
        break;
      case "ui/notifications/tool-result":
        this.#options.onToolResult?.(params);
        break;
      case "ui/notifications/tool-cancelled":
        this.#options.onToolCancelled?.(params.reason);
        break;
      case "ui/notifications/host-context-changed":
        this.#changeContext(params);
        break;
    }
  }

  /**
   * @param {string | number} id
   * @param {string} method
   */
  async #onRequest(id, method) {
    switch (method) {
      case "ping":
        this.#post({ id, result: {} });
        break;
      case "ui/resource-teardown":
        try {
          await this.#options.onTeardown?.();
          this.#post({ id, result: {} });
        } catch (error) {
          this.#post({ id, error: { code: -32000, message: String(error) } });
        }
        break;
      default:
        this.#post({ id, error: { code: -32601, message: `The view has no method ${method}.` } });
    }
  }

  /**
   * Takes on the host's theme, and its CSS variables.
   * @param {HostContext} [changes]
   */
  #changeContext(changes) {
    this.hostContext = { ...this.hostContext, ...changes };
    const { theme, styles } = this.hostContext;
    const style = document.documentElement.style;
    if (theme) {
      style.setProperty("color-scheme", theme);
    }
    for (const [variable, value] of Object.entries(styles?.variables ?? {})) {
      style.setProperty(variable, value ?? null);
    }
    this.#options.onHostContext?.(this.hostContext);
  }

  /** The host fits its frame to the document. */
  #reportSizes() {
    const root = document.documentElement;
    const observer = new ResizeObserver(() => {
      // The frame's own width: without its scroll bar, each report would make it narrower.
      const width = window.innerWidth;
      const height = Math.ceil(root.getBoundingClientRect().height);
      this.#post({ method: "ui/notifications/size-changed", params: { width, height } });
    });
    observer.observe(root);
  }
}
