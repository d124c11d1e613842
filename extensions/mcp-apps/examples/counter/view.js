// The counter's view: it shows the result of `show_counter`, and calls `add_one` at a click.

const statusLine = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const button = /** @type {HTMLElement} */ (document.querySelector("button"));

/** @param {ToolResult} result */
function showResult(result) {
  if (result.isError) {
    statusLine.textContent = result.content[0]?.text ?? "The tool has failed.";
  } else {
    statusLine.textContent = `The count is ${result.structuredContent.count}.`;
  }
}

const bridge = new McpBridge({
  name: "counter",
  onToolResult: showResult,
  onToolCancelled: () => {
    statusLine.textContent = "The call was cancelled.";
  },
});

button.addEventListener("click", async () => {
  try {
    showResult(await bridge.callTool("add_one"));
  } catch (refusal) {
    statusLine.textContent = String(refusal);
  }
});
