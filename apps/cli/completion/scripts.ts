/** Each script asks `hostledger` for completions, and falls back to file names. */
export const scripts = {
  bash: `_hostledger() {
  local IFS=$'\\n'
  COMPREPLY=($(hostledger completion --next -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _hostledger hostledger
`,
  zsh: `#compdef hostledger
_hostledger() {
  local -a offers
  offers=(\${(f)"$(hostledger completion --next -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( \${#offers} )); then compadd -a offers; else _files; fi
}
if [[ $funcstack[1] == _hostledger ]]; then _hostledger; else compdef _hostledger hostledger; fi
`,
  fish: `function __hostledger_next
  set -l current (commandline -ct)
  hostledger completion --next -- (commandline -opc)[2..] "$current" 2>/dev/null
  or __fish_complete_path "$current"
end
complete -c hostledger -f -a '(__hostledger_next)'
`,
};
