# Sourced by the launcher and by the build. It starts no JVM, since every command pays for it.

# is_java_25 HOME PROGRAM: whether HOME is Java 25 or newer and has bin/PROGRAM.
is_java_25() {
  [ -x "$1/bin/$2" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r key _ version _; do
    if [ "$key" = JAVA_VERSION ]; then
      [ "${version%%[!0-9]*}" -ge 25 ]
      return
    fi
  done <"$1/release"
  return 1
}

# find_java PROGRAM: sets java_home, or fails.
find_java() {
  java_home=${JAVA_HOME-}
  is_java_25 "$java_home" "$1" && return
  on_path=$(command -v "$1") && on_path=$(readlink -f "$on_path")
  for java_home in "${on_path%/bin/*}" /usr/lib/jvm/* \
    "${HOME-}"/.sdkman/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    is_java_25 "$java_home" "$1" && return
  done
  return 1
}
