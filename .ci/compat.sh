# The step of .ci/run that holds the working tree to the promises in docs/contributing.md.
# COMPAT="api flags" .ci/run compat runs only the checks named.

release=08a344f
apidiff_version=v0.0.0-20261121134650-e1094eeca1b5

released=$scratch/released
fixtures=$root/.ci/testdata/compat

step_compat() {
  local check
  mkdir "$released"
  git archive "$release" | tar -x -C "$released" || fail "commit $release is missing: run git fetch --unshallow"
  for check in ${COMPAT:-api examples names flags json save}; do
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

# build_both NAME PACKAGE builds $scratch/NAME.old in the release, and NAME.new in the checkout.
build_both() {
  (cd "$released" && go build -trimpath -o "$scratch/$1.old" "$2")
  go build -o "$scratch/$1.new" "$2"
}

compat_api() {
  local apidiff breaks
  apidiff=$(go env GOPATH)/bin/apidiff
  if [[ $(go version -m "$apidiff" 2>/dev/null) != *"$apidiff_version"* ]]; then
    GOBIN=$scratch go install "golang.org/x/exp/cmd/apidiff@$apidiff_version"
    apidiff=$scratch/apidiff
  fi
  exec 2> >(sed '/^Ignoring internal package/d' >&2)
  (cd "$released" && GOFLAGS=-trimpath "$apidiff" -m -w "$scratch/api.old" "$module")
  # apidiff succeeds whatever it finds. It also reads programs, which nobody can import.
  breaks=$("$apidiff" -m -incompatible "$scratch/api.old" "$module" |
    sed -E '\#^- (\./|package .*/)(examples|cmd|docs|e2e|benchmarks)\b#d')
  [[ -z $breaks ]] || fail "the API of $release is broken:"$'\n'"$breaks"
}

# The examples' tests are compiled but not run, since they may pin one of several equally short routes.
compat_examples() {
  mkdir "$scratch/user"
  git archive "$release" go.mod go.sum examples docs/hotspot '*/example_test.go' | tar -x -C "$scratch/user"
  cd "$scratch/user"
  go mod edit -module example.com/user
  use_checkout
  go test -trimpath -vet off -exec true ./... >/dev/null || fail "the examples of $release no longer build"
}

compat_names() {
  mkdir -p "$released/.ci/testdata/compat"
  cp -R "$fixtures/names" "$released/.ci/testdata/compat"
  build_both names ./.ci/testdata/compat/names
  "$scratch/names.old" >"$scratch/old"
  "$scratch/names.new" >"$scratch/new"
  keeps names "$scratch/old" "$scratch/new"
}

# flag_uses turns a command's help into one use of each flag, or one for each of its choices.
flag_uses() {
  awk '
    BEGIN { sample["N"] = 2; sample["WxH"] = "8x8"; sample["X,Y"] = "1,1"; sample["FILE"] = "a.txt"; sample["ADDR"] = 0 }
    /^  -[a-z], / { print substr($1, 1, 2); sub(/-[a-z],/, "   ") }
    /^ +--/ {
      if ($0 ~ /^ +--[a-z-]+  /) { print $1; next }
      choices = $2 in sample ? sample[$2] : $2
      if ($2 == "NAME") { choices = $0; sub(/.*: /, "", choices); sub(/ \(default.*/, "", choices) }
      for (n = split(choices, choice, /\||, /); n > 0; n--) print $1 "=" choice[n]
    }'
}

flag_defaults() {
  sed -nE "s/^ +(--[a-z-]+) .*(\(default .*\))$/$1 \1 \2/p"
}

# With --help, a command parses its flags and does nothing else.
compat_flags() {
  local command uses use
  build_both game ./cmd/game
  cd "$scratch"
  : >old
  : >new
  for command in "" $(./game.old --help | sed -nE '/^Available Commands/,/^$/s/^  ([a-z]+) .*/\1/p'); do
    uses=$(./game.old $command --help | flag_uses)
    # The bare program also takes the flags of play, which its help leaves out.
    [[ -n $command ]] || uses+=" $(./game.old play --help | flag_uses)"
    for use in $uses; do
      ./game.new $command --help "$use" >/dev/null || fail "game $command $use worked in $release"
    done
    expect "^  game ${command:-\[command\]}" ./game.new $command --help >/dev/null
    ./game.old $command --help | flag_defaults "$command" >>old
    ./game.new $command --help | flag_defaults "$command" >>new
  done
  keeps defaults old new
}

# json_shape PROGRAM prints the exit code of each run, and the path and type of each value in its output.
json_shape() {
  local run code
  while read -r run; do
    code=0
    "$1" $run --json >"$scratch/output" </dev/null || code=$?
    echo "$run: exit code $code"
    # Which reasons occur depends on the game, so compat_names holds those keys.
    jq -r --arg run "$run" '
      paths as $path | (getpath($path) | type) as $type | $path
      | if .[0] == "searches_by_reason" and length > 1 then .[1] = "*" else . end
      | "\($run): \(map(if type == "number" then "[]" else . end) | join(".")) \($type)"' "$scratch/output"
  done <<'RUNS'
sim --ticks 600
sim --ticks 200 --scene swarm --agents 50
path level.txt --from 0,0 --to 2,0
path level.txt --from 0,0 --to 4,0
scen level.map.scen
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
  keeps "JSON keys and exit codes" "$scratch/old" "$scratch/new"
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
