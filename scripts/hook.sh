# hookrail's command hook. It lets through a call that the fast lane has cleared, and starts the Node guard for all else.
# A handler sources it, with this file's path in $f, and the event and any profile in $on.
# Only shell built-ins run on the way to a clearance, because starting any program would double its cost.
# shellcheck shell=sh disable=SC1091,SC2086,SC2154,SC3013

set -f
set -- $on
event=$1 profile=${2:--}

case $f in /* | ?:*) dir=${f%/*} ;; *) dir=$PWD/${f%/*} ;; esac
case $dir in
*/hooks/hookrail | */dist/guard) ;;
*)
	# This is the copy that a clone keeps. The checkout's own guard comes first.
	top=$PWD
	while [ -n "$top" ] && [ ! -e "$top/.git" ]; do top=${top%/*}; done
	if [ -f "$top/.claude/hooks/hookrail/hook.sh" ]; then dir=$top/.claude/hooks/hookrail; fi
	;;
esac

refuse() {
	printf 'hookrail: %s\n' "$1" >&2
	exit 2
}

# The flags spare V8 work that a process this short never repays. Node would load extra certificates as it starts.
start() {
	NODE_EXTRA_CA_CERTS='' node "$@" "$dir/guard.cjs" "$event" "$profile"
	status=$?
}

guard() {
	command -v node >/dev/null || refuse "node is not on the PATH, so no call can be checked. Ask the user to install Node 20 or later."
	start --no-rehash-snapshot --min-semi-space-size=4 --regexp-tier-up-ticks=50
	# A Node that lacks one of the flags exits before it reads anything.
	if [ "$status" = 9 ]; then start; fi
	# The guard's 0 is 100, since an emptied file would exit with 0 too.
	case $status in 100) exit 0 ;; 2) exit 2 ;; esac
	[ "$status" -gt 128 ] || refuse "cannot load $dir/guard.cjs. Ask the user to restore it with git, or to run hookrail update."
	rm -rf "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hookrail/cache"
	refuse "Node crashed, perhaps on a damaged cache, which is now gone. Try the call again."
}

# After a call, Node is needed to mask what this session's mod does not, and to record that an open question was approved.
case $event in PostToolUse*)
	state=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hookrail session=${CLAUDE_CODE_SESSION_ID-}
	if [ -z "$session" ] || [ -d "$state/claims/$session.asked" ]; then guard; fi
	if [ "${HOOKRAIL_MASKING-}" = "$session" ]; then
		# Claude Code goes on at this line, without waiting. It would report a long payload that is left unread.
		echo '{"async":true}'
		exec cat >/dev/null
	fi
	payload=$(cat)
	. "$dir/sieve.sh"
	is_plain "$state/sieve/$session" || printf '%s\n' "$payload" | guard
	exit $?
	;;
esac

cleared=${HOOKRAIL_CLEARED_PLUGIN-}${HOOKRAIL_CLEARED_INSTALL-}
if [ "$event" != PreToolUse ] || [ -z "$cleared" ]; then guard; fi

# `read` takes a byte at a time, so `cat` is quicker for a long call.
if [ "${#cleared}" -gt 3000 ]; then payload=$(cat); else IFS= read -r payload; fi

# These come from before `tool_input`, where nothing that the model writes can stand.
head=${payload%%'"hook_event_name":"PreToolUse"'*}
[ "${#head}" -lt 4000 ] || head=
session=${head#*'"session_id":"'}
cwd=${head#*'"cwd":"'}
agent=
case $head in *'"agent_type":"'*) agent=${head#*'"agent_type":"'} ;; esac
setting="$CLAUDE_PROJECT_DIR\"${session%%'",'*}\"${cwd%%'",'*}\"${agent%%'",'*}"
front=${payload%%',"tool_input":{'*}

# Each line of $cleared has the fields that scripts/lane/clearance.ts lists, with tabs between.
honour() {
	[ "$1" -ef "$dir" ] && [ "$2" = "$setting" ] || return
	[ "$profile" = - ] || [ "$profile" = "$3" ] || return
	case $payload in *"$4") ;; *) return ;; esac
	frame=$front',"tool_input":{'$4 claim=$5 log=$6 entry=$7
	shift 7
	# The input must have these members and no more. Claude Code puts them in an order of its own.
	size=${#frame}
	for member; do
		case $payload in *',"tool_input":{'*"$member"[,\}]*) size=$((size + ${#member} + 1)) ;; *) return ;; esac
	done
	[ "$size" = "${#payload}" ] && [ -f "$log" ] || return
	# Where several handlers run, the first to claim the call logs it.
	set -C
	{ true >"$claim"; } 2>/dev/null || [ ! -e "$claim" ] || exit 0
	{ printf '%s\n' "$entry" >>"$log"; } 2>/dev/null && exit 0
}
IFS='
'
for line in $cleared; do
	IFS='	'
	honour $line
done

printf '%s\n' "$payload" | guard
exit $?
