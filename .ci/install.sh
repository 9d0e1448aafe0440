# The steps of .ci/run that follow docs/install.md, as a user would.
# Those that go through git see the last commit, not the working tree.

# with_git_url COMMAND... runs a command for which the module lives at a local git URL.
with_git_url() {
  if [[ ! -d $scratch/engine.git ]]; then
    git clone --quiet --bare "$root" "$scratch/engine.git"
    # Go finds only commits that are on a branch or a tag.
    git -C "$scratch/engine.git" update-ref refs/heads/under-test "$(commit)"
  fi
  GOPRIVATE=$module GIT_CONFIG_COUNT=1 \
    GIT_CONFIG_KEY_0="url.file://$scratch/engine.git.insteadOf" GIT_CONFIG_VALUE_0="https://$module" "$@"
}

commit() {
  git -C "$root" rev-parse HEAD
}

# expect PATTERN COMMAND... needs the command to succeed and to print the pattern.
expect() {
  local output
  output=$("${@:2}")
  grep -E -- "$1" <<<"$output" || fail "${*:2} printed no $1 in: $output"
}

# try_game PROGRAM runs it in an empty folder, away from the checkout.
try_game() (
  cd "$(mktemp -d -p "$scratch")"
  printf '.#.\n...\n' >level.txt
  expect '^found: 4 steps' "$1" path level.txt --from 0,0 --to 2,0
  expect '"ticks": ?300' "$1" sim --ticks 300 --json
)

step_install() (
  cd "$scratch"
  GOBIN=$scratch/bin with_git_url go install "$module/cmd/game@$(commit)"
  expect 'version v[0-9]' bin/game --version
  try_game "$scratch/bin/game"
)

step_release() {
  local archive
  archive=$(go run ./internal/release -version v0.0.0-ci -out "$scratch/dist" "$(go env GOOS)/$(go env GOARCH)")
  mkdir "$scratch/unpacked"
  tar -xzf "$archive" -C "$scratch/unpacked" --strip-components 1
  expect 'version v0.0.0-ci$' "$scratch/unpacked/game" --version
  try_game "$scratch/unpacked/game"
}

# new_module NAME SOURCE moves to a new module whose program is one folder's Go files.
new_module() {
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  cp -R "$root/$2/." .
  rm -f ./*_test.go
  go mod init "example.com/$1"
}

use_checkout() {
  go mod edit -require "$module@v0.0.0" -replace "$module=$root"
  go mod tidy
}

use_git_url() {
  with_git_url go get "$module@$(commit)"
  with_git_url go mod tidy
}

step_depend() (
  local way
  for way in checkout git_url; do
    new_module "search_by_$way" .ci/testdata/searchonly
    "use_$way"
    go build -o program .
    expect '^found 4$' ./program
    expect "dep.$module" go version -m program
    if go version -m program | grep -E 'donburi|ebiten'; then
      fail "a program that imports only search links the modules above"
    fi

    new_module "mines_by_$way" examples/mines
    "use_$way"
    go build -o program .
    try_game "$PWD/program"
  done
)
