/**
 * Claude Code's tools that only look something up, or keep the session's own books. Every other tool is judged, also one
 * that a later release adds. `Skill` is not here, since a skill can start an agent that is not held.
 */
export const sessionTools = `Glob LSP WebFetch WebSearch ToolSearch ListMcpResourcesTool ReadMcpResourceTool McpTaskCheck TodoWrite
  TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop CronList ListAgents SendMessage ReportFindings StructuredOutput
  AskUserQuestion EnterPlanMode ExitPlanMode`;
