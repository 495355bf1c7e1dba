#!/bin/bash
# Plays the demo from scripted keys, checks what it prints, and leaves screenshots in a folder.
# Usage: xvfb-run demo/playthrough.sh target/debug/spark-demo FOLDER
set -euo pipefail
demo=$1 out=$2
mkdir -p "$out"
scene=$out/boss_intro.json log=$out/log.txt
cp "$(dirname "$0")/../examples/scenes/boss_intro.json" "$scene"
: >"$log"
"$demo" "$scene" >>"$log" 2>&1 &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT

# Waits until the game has printed a text, once or a given number of times.
await() {
    for _ in $(seq 1200); do
        [ "$(grep -c "$1" "$log")" -ge "${2:-1}" ] && return
        kill -0 $game 2>/dev/null || break
        sleep 0.1
    done
    echo "the demo never printed \"$1\":" >&2
    cat "$log" >&2
    exit 1
}
shot() { sleep 1 && import -window "$window" "$out/$1.png"; }

await "loaded boss_intro"
window=$(xdotool search --sync --name '^Spark$')
xdotool windowfocus --sync "$window"
shot 1-before
xdotool keydown Up
await "reward map"
xdotool keyup Up
sleep 1.5
xdotool key p
shot 2-paused
sed -i 's/Who wakes me?/Who edits me?/; s/"fov": 50,$/"fov": 65,/' "$scene"
await "loaded boss_intro" 2
shot 3-reloaded
xdotool key p space
await 'reached the hold "choice"'
shot 4-choice
xdotool key 1
await "reward blessing"
shot 5-branch
await finished
sleep 2
shot 6-after
xdotool key Escape
wait $game
diff <(grep '^reward' "$log") <(printf 'reward %s\n' map blessing)
