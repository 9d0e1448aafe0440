# The step of .ci/run that holds the working tree to the promises in docs/contributing.md.
# COMPAT="api flags" .ci/run compat runs only the checks named.

release=f80a890

released=$scratch/released
fixtures=$root/.ci/testdata/compat

step_compat() {
  local check
  mkdir "$released"
  git archive "$release" | tar -x -C "$released" || fail "commit $release is missing: run git fetch --unshallow"
  go build -C .ci/compat -o "$scratch/compat" .
  for check in ${COMPAT:-api names flags json save}; do
    echo "$check"
    ("compat_$check")
  done
}

# keeps WHAT OLD NEW needs every line of the file OLD to be in the file NEW.
keeps() {
  local lost
  [[ -s $2 ]] || fail "found no $1 in $release"
  lost=$(comm -23 <(sort -u "$2") <(sort -u "$3"))
  [[ -z $lost ]] || fail "these $1 of $release are lost or changed:"$'\n'"$lost"
}

# keeps_shown WHAT OLD NEW is keeps for lines that begin with a word. It lets a line go if the
# release's manual does not show that word, or if CHANGELOG.md names it.
keeps_shown() {
  [[ -s $2 ]] || fail "found no $1 in $release"
  comm -23 <(sort -u "$2") <(sort -u "$3") | "$scratch/compat" words "$released" "$root"
}

# build_both NAME PACKAGE builds $scratch/NAME.old in the release, and NAME.new in the checkout.
build_both() {
  (cd "$released" && go build -trimpath -o "$scratch/$1.old" "$2")
  go build -trimpath -o "$scratch/$1.new" "$2"
}

compat_api() {
  "$scratch/compat" api "$released" "$root"
}

# Each side builds its own copy of the program, so that it can follow a renamed constant.
compat_names() {
  local side
  build_both names ./.ci/testdata/compat/names
  for side in old new; do
    "$scratch/names.$side" | awk '{ print $NF, "as a printed", $1 }' >"$scratch/$side"
  done
  keeps_shown "printed words" "$scratch/old" "$scratch/new"
}

# flag_uses turns a command's help into lines of a word and an argument that uses it: one for
# each flag, and one for each of a flag's choices.
flag_uses() {
  awk '
    BEGIN {
      sample["N"] = 2; sample["WxH"] = "8x8"; sample["X,Y"] = "1,1"; sample["ADDR"] = sample["PORT"] = 0
      sample["FILE"] = sample["FOLDER"] = sample["NAME"] = "a.txt"
    }
    /^  -[a-z], / { print substr($1, 1, 2), substr($1, 1, 2); sub(/-[a-z],/, "   ") }
    /^ +--/ {
      if ($0 ~ /^ +--[a-z-]+  /) { print $1, $1; next }
      choices = $2
      if (match($0, /NAME: [a-z-]+(, [a-z-]+)+/)) choices = substr($0, RSTART + 6, RLENGTH - 6)
      if (choices in sample) { print $1, $1 "=" sample[choices]; next }
      for (n = split(choices, choice, /\||, /); n > 0; n--) print $1, $1 "=" choice[n] "\n" choice[n], $1 "=" choice[n]
    }'
}

# accepted_flags SIDE PROGRAM [COMMAND] prints what one side keeps of the release's help for a
# command. With --help, a command parses its flags and does nothing else.
accepted_flags() {
  local program=$scratch/$2.$1 title=${*:2} help word use
  help=$("$scratch/$2.old" "${@:3}" --help)
  # The bare game also takes the flags of play, which its help leaves out.
  [[ $title != game ]] || help+=$'\n'$("$scratch/game.old" play --help)
  while read -r word use; do
    if "$program" "${@:3}" --help "$use" &>/dev/null; then
      echo "$word in $title ${use%%=*}"
    elif [[ $1 == old ]]; then
      fail "$release refuses $title $use: mend flag_uses"
    fi
  done < <(flag_uses <<<"$help")
  "$program" "${@:3}" --help 2>&1 | sed -nE "s/^ +(--[a-z-]+) .*(\(default [^)]*\))$/\1 in $title \2/p" || true
}

commands() {
  "$scratch/game.$1" --help | sed -nE '/^Available Commands/,/^$/s/^  ([a-z]+) .*/\1/p'
}

compat_flags() {
  local side command
  build_both game ./cmd/game
  build_both web ./cmd/web
  for side in old new; do
    {
      commands "$side" | sed 's/$/ as a command/'
      for command in $(commands old); do
        accepted_flags "$side" game "$command"
      done
      accepted_flags "$side" game
      accepted_flags "$side" web
    } >"$scratch/$side"
  done
  keeps_shown "commands, flags and defaults" "$scratch/old" "$scratch/new"
}

# json_shape PROGRAM prints the exit code of each run, and the key, path and type of each value in its output.
json_shape() {
  local run code
  while read -r run; do
    code=0
    "$1" $run --json >"$scratch/output" </dev/null || code=$?
    echo "${run%% *} with exit code $code in $run"
    # Which reasons occur depends on the game, so compat_names holds those keys.
    jq -r --arg run "$run" '
      paths as $path | (getpath($path) | type) as $type | $path
      | if .[0] == "searches_by_reason" and length > 1 then .[1] = "*" else . end
      | (map(strings | select(. != "*")) | last) as $key
      | "\($key) as the \($type) at \(map(if type == "number" then "[]" else . end) | join(".")) in \($run)"' "$scratch/output"
  done <<'RUNS'
sim --ticks 600
sim --ticks 200 --scene swarm --agents 50
path level.txt --from 0,0 --to 2,0
path level.txt --from 0,0 --to 4,0
scen level.map.scen
map level.tmx
RUNS
}

compat_json() {
  build_both game ./cmd/game
  cd "$fixtures"
  json_shape "$scratch/game.old" >"$scratch/old"
  json_shape "$scratch/game.new" >"$scratch/new"
  if grep 'exit code 2' "$scratch/old"; then
    fail "$release refuses the runs above"
  fi
  keeps_shown "JSON keys and exit codes" "$scratch/old" "$scratch/new"
}

saved_values() {
  jq -c 'del(.version) | tostream | select(length == 2)' "$1"
}

compat_save() {
  local file=$scratch/config/hud-asteroids/save.json
  # The store is internal, so the overlay builds the program as if it stood beside it.
  jq -n --arg at "$root/scenes/internal/resave/main.go" --arg from "$fixtures/resave/main.go" \
    '{Replace: {($at): $from}}' >"$scratch/overlay.json"
  go build -overlay "$scratch/overlay.json" -o "$scratch/resave" ./scenes/internal/resave
  mkdir -p "$(dirname "$file")"
  jq -c . "$fixtures/save-version1.json" >"$file" # on one line, so that a rewrite shows
  XDG_CONFIG_HOME=$scratch/config "$scratch/resave"
  (($(wc -l <"$file") > 1)) || fail "the save file of $release was not rewritten where it lay"
  saved_values "$fixtures/save-version1.json" >"$scratch/old"
  saved_values "$file" >"$scratch/new"
  keeps "saved values" "$scratch/old" "$scratch/new"
}
