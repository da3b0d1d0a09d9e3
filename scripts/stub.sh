# The plugin's handlers source this. All that they share with an install's is in the built copy of hook.sh.

f=$CLAUDE_PLUGIN_ROOT/dist/guard/hook.sh
[ -f "$f" ] && . "$f"

if [ ! -f "$CLAUDE_PLUGIN_ROOT/tools/build.ts" ]; then
	echo "hookrail: $f is missing or damaged. Ask the user to install the plugin again." >&2
	exit 2
fi

# A source checkout that was never built has no guard. It says so on every call, and refuses only the analyst.
message="hookrail is not built, so nothing is guarded. Run npm ci in the plugin's folder."
case $(cat) in
*'"agent_type":"hookrail:'* | *'"agent_type":"db-reader"'*) echo "$message" >&2 && exit 2 ;;
esac
echo "{\"systemMessage\":\"$message\"}"
exit 0
