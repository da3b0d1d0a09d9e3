# The plugin's command hook. It lets through a call that the mod has cleared, and starts the Node guard for all others.
# Only shell built-ins run on the way to a clearance, because starting any program would double its cost.

guard() {
  entry="$CLAUDE_PLUGIN_ROOT/dist/guard/guard.cjs"
  if [ ! -f "$entry" ] && [ -f "$CLAUDE_PLUGIN_ROOT/tools/build.ts" ]; then
    unbuilt
  elif [ ! -f "$entry" ]; then
    echo "hookrail: $entry is missing. Ask the user to install the plugin again." >&2
    exit 2
  elif ! command -v node >/dev/null; then
    echo "hookrail: node is not on the PATH, so no call can be checked. Ask the user to install Node 20 or later." >&2
    exit 2
  fi
  node -e 'require(process.argv[1]).run(process.argv[1])' "$entry" || exit 2
  exit 0
}

# A source checkout that was never built has no guard. It says so on every call, and refuses only the analyst.
unbuilt() {
  message="hookrail is not built, so nothing is guarded. Run npm ci in the plugin's folder."
  case $(cat) in
    *'"agent_type":"hookrail:'* | *'"agent_type":"db-reader"'*) echo "$message" >&2 && exit 2 ;;
  esac
  echo "{\"systemMessage\":\"$message\"}"
  exit 0
}

[ -n "${HOOKRAIL_CLEARED-}" ] || guard

# `read` takes a byte at a time, so the mod says when a payload is big enough for `cat` to be quicker.
case $HOOKRAIL_CLEARED in
  big*) payload=$(cat) ;;
  *) IFS= read -r payload ;;
esac

# Each line of HOOKRAIL_CLEARED has, each after a tab: call id, project folder, cwd, agent type, audit line.
# The fields come from before `tool_input` and from the very end, where nothing that the model writes can stand.
tab='	'
newline='
'
head=${payload%%'"hook_event_name":"PreToolUse"'*}
[ "${#head}" -lt 4000 ] || head=
cwd=${head#*'"cwd":"'}
agent=
case $head in *'"agent_type":"'*) agent=${head#*'"agent_type":"'} ;; esac
rest=$HOOKRAIL_CLEARED
umask 077
while [ "$rest" != "${rest#*"$newline$tab"}" ]; do
  rest=${rest#*"$newline$tab"}
  id=${rest%%"$tab"*}
  key=$id$tab$CLAUDE_PROJECT_DIR$tab${cwd%%'",'*}$tab${agent%%'",'*}$tab
  case $payload in *",\"tool_use_id\":\"$id\"}") ;; *) continue ;; esac
  case $rest in "$key"*) ;; *) continue ;; esac
  line=${rest#"$key"}
  { printf '%s\n' "${line%%"$newline"*}" >>"$HOOKRAIL_LOG"; } 2>/dev/null && exit 0
done

printf '%s\n' "$payload" | guard
exit $?
