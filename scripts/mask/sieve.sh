# Succeeds if $payload is sure to hold nothing to mask, so that Node need not start. In doubt it fails.
# Its argument is the session's list, from scripts/mask/sieve-list.ts,
# which says where pieces of the known values stand and not what they are.
# shellcheck shell=sh disable=SC2094,SC2016,SC2154,SC3013

is_plain() {
	list=$1
	[ -f "$list" ] && [ "${#payload}" -lt 500000 ] || return
	while read -r key path && [ "$key" = watch ]; do
		[ "$list" -nt "$path" ] || return
	done <"$list"
	printf '%s\n' "$payload" | LC_ALL=C awk '
		function base64(text,   at, bits, out) {
			for (at = 1; at + 2 <= length(text); at += 3) {
				bits = code[substr(text, at, 1)] * 65536 + code[substr(text, at + 1, 1)] * 256 + code[substr(text, at + 2, 1)]
				out = out digit(bits / 262144) digit(bits / 4096) digit(bits / 64) digit(bits)
			}
			return out
		}
		function digit(bits) { return substr(digits, int(bits) % 64 + 1, 1) }
		function holds(piece,   skip) {
			if (index(payload, piece)) return 1
			for (skip = 1; skip <= 3 && length(piece) >= 5; skip++) if (index(payload, base64(substr(piece, skip, 6)))) return 1
		}
		BEGIN {
			digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
			for (at = 48; at < 123; at++) code[sprintf("%c", at)] = at
		}
		FNR == NR { payload = payload $0; next }
		{ rest = substr($0, length($1) + 2) }
		$1 == "file" { source = ""; while ((getline line < rest) > 0) source = source line "\n"; close(rest) }
		$1 == "variable" { source = ENVIRON[rest] "\n" }
		$1 == "cwd" && !index(payload, rest) || $1 == "hint" && payload ~ rest { exit 1 }
		$1 == "size" && length(source) != $2 || $1 == "at" && holds(substr(source, $2, $3)) { exit 1 }
	' - "$list" 2>/dev/null
}
