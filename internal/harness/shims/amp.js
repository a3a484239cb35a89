/**
 * @typedef {{ thread: { id: string } }} InThread
 * @typedef {InThread & { toolUseID: string, tool: string, input: unknown }} Use
 * @typedef {{
 *   "tool.call": Use,
 *   "tool.result": Use & { status: string, output?: unknown },
 *   "agent.start": InThread,
 *   "agent.end": InThread & { status: string },
 * }} Events
 * @typedef {{
 *   ui: { notify(message: string): Promise<void> },
 *   thread: { parentThreadID?(): Promise<string | null> },
 * }} Context
 * @typedef {{
 *   on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], ctx: Context) => unknown): void,
 *   system: { workspaceRoot: unknown },
 *   helpers: { filePathFromURI(uri: unknown): string },
 * }} Amp
 */

/**
 * Adds a note for the model to a tool's output, which is text or an object.
 * @param {unknown} output
 * @param {string} note
 */
function withNote(output, note) {
  if (!note) return output;
  if (typeof output === "string") return `${output}\n${note}`;
  return Array.isArray(output) ? [...output, note] : { ...Object(output), hookhost: note };
}

/** @param {Amp} amp */
export default function (amp) {
  /** @type {Map<string, string>} */
  const sessions = new Map();
  /** @type {Set<string>} */
  const briefed = new Set();
  /** @type {Set<string>} */
  const sentBack = new Set();

  /**
   * A subagent's calls count in the session of the thread that started it.
   * @param {InThread} event
   * @param {Context} ctx
   */
  async function sessionOf({ thread }, ctx) {
    const known = sessions.get(thread.id);
    if (known) return known;
    const parent = await ctx.thread.parentThreadID?.().catch(() => null);
    const session = parent ? (sessions.get(parent) ?? parent) : thread.id;
    sessions.set(thread.id, session);
    return session;
  }

  /**
   * @param {keyof Events} name
   * @param {InThread} event
   * @param {Context} ctx
   * @param {Record<string, unknown>} rest
   * @returns {Promise<Reply<unknown>>}
   */
  async function send(name, event, ctx, rest) {
    const root = amp.system.workspaceRoot;
    const cwd = root ? amp.helpers.filePathFromURI(root) : process.cwd();
    /** @type {Reply<unknown>} */
    const reply = await hookhost({ hook_event_name: name, session_id: await sessionOf(event, ctx), cwd, ...rest });
    if (reply.message) ctx.ui.notify(reply.message).catch(() => {}); // there may be no UI
    return reply;
  }

  /** @param {Use} use */
  const about = (use) => ({ tool_use_id: use.toolUseID, tool_name: use.tool, tool_input: use.input });

  // Amp's "allow" is only no objection: another plugin, or its permissions, can still refuse.
  amp.on("tool.call", async (use, ctx) => {
    const { decision, reason = "" } = await send("tool.call", use, ctx, about(use));
    return decision ? { action: "reject-and-continue", message: reason } : { action: "allow" };
  });

  amp.on("tool.result", async (use, ctx) => {
    const reply = await send("tool.result", use, ctx, { ...about(use), status: use.status, tool_response: use.output });
    const note = [reply.message, reply.context].filter(Boolean).join("\n");
    if (use.status !== "done" || !(reply.output || note)) return undefined;
    return { status: "done", output: withNote(reply.output ?? use.output, note) };
  });

  amp.on("agent.start", async (event, ctx) => {
    if (briefed.has(event.thread.id)) return {};
    briefed.add(event.thread.id);
    const { context } = await send("agent.start", event, ctx, {});
    return context ? { message: { content: context } } : {};
  });

  amp.on("agent.end", async (event, ctx) => {
    const thread = event.thread.id;
    const wasSentBack = sentBack.delete(thread);
    const isSubagent = (await sessionOf(event, ctx)) !== thread;
    if (isSubagent || event.status !== "done") return undefined;
    const { decision, reason } = await send("agent.end", event, ctx, { stop_hook_active: wasSentBack });
    if (decision !== "continue") return undefined;
    sentBack.add(thread);
    return { action: "continue", userMessage: reason };
  });
}
