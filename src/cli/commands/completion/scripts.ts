/**
 * Each script hands the words typed so far to the hidden `__complete`, so that it never goes out of date.
 * Where that suggests nothing, the shell completes a path.
 */
export const SCRIPTS = {
  bash: (name: string): string => `_${name}_complete() {
  local IFS=$'\\n'
  COMPREPLY=($("\${COMP_WORDS[0]}" __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
  # The first word may be a folder to build.
  if [ "$COMP_CWORD" = 1 ]; then compopt -o plusdirs 2>/dev/null; fi
  return 0
}
complete -o default -F _${name}_complete ${name}
`,
  zsh: (name: string): string => `#compdef ${name}
_${name}() {
  local -a suggestions
  suggestions=(\${(f)"$("\${words[1]}" __complete "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a suggestions
  if (( CURRENT == 2 || $#suggestions == 0 )); then _files; fi
}
if [[ $funcstack[1] == _${name} ]]; then _${name} "$@"; else compdef _${name} ${name}; fi
`,
  fish: (name: string): string => `function __${name}_suggest
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] __complete $words[2..] "$current" 2>/dev/null
end
complete -c ${name} -a '(__${name}_suggest)'
`,
};
