# SPDX-License-Identifier: ISC
# shellcheck shell=bash
#
# Bash completion for dezip. It reads the commands, options and plugins from
# `dezip --help`, `dezip COMMAND --help` and `dezip list`.
#
# The helpers use the variables of _dezip: $dezip, $words, $current and $help.

# Offers the lines of standard input that fit. They come from plugins, so they are never expanded.
_dezip_offer() {
  local line
  while IFS= read -r line || [[ $line ]]; do
    if [[ $line && $line == "$current"* ]]; then
      printf -v line %q "$line"
      COMPREPLY+=("$line")
    fi
  done
}

_dezip_files() {
  compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(compgen "$1" -- "$current")
}

_dezip_commands() {
  "$dezip" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

_dezip_options() {
  sed -n 's/^  \(-., \|    \)\(--[a-z0-9-]*\).*/\2/p' <<<"$help"
}

# Lists the plugins whose state fits a pattern.
_dezip_plugins() {
  "$dezip" list 2>/dev/null | awk -F '\t' -v state="$1" '$1 ~ state { print $2 }'
}

# Lists the controls, or with "preset" the presets, of the plugin that the line names.
_dezip_parts() {
  local word
  for word in "${words[@]}"; do
    word=${word#--plugin=}
    if [[ $word =~ ^[a-z]+: ]]; then
      "$dezip" list --controls "$word" 2>/dev/null | awk -F '\t' -v uri="$word" -v kind="$1" '
        $1 != "" && $1 != "preset" { is_own = $2 == uri }
        is_own && $1 == kind { print kind ? $3 : $2 }'
      return
    fi
  done
}

# Completes the value of an option, from the line of help that describes it.
_dezip_value() {
  local option=$1 placeholder=$2 description=$3
  local choices='^(([a-z0-9]+, )*[a-z0-9]+ or [a-z0-9]+)'
  if [[ $placeholder == '['*'=]'* ]]; then # As in --scale yaw=circular
    placeholder=${placeholder#*=]} current=${current##*=}
  fi
  case $option:$placeholder in
    *:FILE*) _dezip_files -f ;;
    *:DIR) _dezip_files -d ;;
    *:URI* | *:PLUGIN*)
      if [[ $current == [./~]* ]]; then
        _dezip_files -d
      else
        _dezip_offer < <(_dezip_plugins .)
      fi
      ;;
    *:*'|'*) _dezip_offer <<<"${placeholder//|/$'\n'}" ;;
    *:NAME=VALUE)
      _dezip_offer < <(_dezip_parts "" | sed 's/$/=/')
      compopt -o nospace 2>/dev/null
      ;;
    *:SYMBOLS | --columns:*)
      _dezip_offer < <(_dezip_parts "" | awk -v before="${current%"${current##*,}"}" '{ print before $0 }')
      COMPREPLY=("${COMPREPLY[@]//\\,/,}")
      ;;
    --preset:*) _dezip_offer < <(_dezip_parts preset) ;;
    --encoding:*) _dezip_offer < <(iconv --list | tr -d / | tr '[:upper:]' '[:lower:]') ;;
    --mode:*)
      _dezip_offer < <("$dezip" smooth --help | tr '\n' ' ' |
        sed 's/.*The modes are \([^.]*\)\..*/\1/; s/ and /,/' | tr -s ', ' '\n')
      ;;
    *) [[ $description =~ $choices ]] && _dezip_offer < <(tr -s ', ' '\n' <<<"${BASH_REMATCH[1]/ or /,}") ;;
  esac
}

_dezip_argument() {
  local option=${words[-1]}
  if [[ $current == --*=* ]]; then
    option=${current%%=*} current=${current#*=}
  fi

  local line pattern='^  (-., |    )(--[a-z0-9-]+) ([^ ]+) *(.*)'
  while IFS= read -r line; do
    if [[ $line =~ $pattern && ($option == "${BASH_REMATCH[2]}" || "$option, " == "${BASH_REMATCH[1]}") ]]; then
      _dezip_value "${BASH_REMATCH[@]:2}"
      return
    fi
  done <<<"${help//$'\n'          /}" # A long option's description is on the next line

  local usage=${help%%$'\n'*}
  if [[ $current == -* ]]; then
    _dezip_offer < <(_dezip_options)
  elif [[ ${words[1]} == unwrap ]]; then
    _dezip_offer < <(_dezip_plugins 'wrapped|stale')
  elif [[ $usage == *" ${words[1]} "?([[{])@(URI|PLUGIN|WORD)* ]]; then
    _dezip_value "" URI
  else
    _dezip_files -f
  fi
}

_dezip() {
  # Bash splits words at the ':' of a URI and the '=' of an option, so the line is split anew.
  local words current help dezip=${1/#\~/$HOME}
  # shellcheck disable=SC2162  # A backslash escapes a space here, as it does on the line
  IFS=$' \t' read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  words=("${words[@]//[\"\']/}")
  current=${words[-1]%.}
  unset 'words[-1]'

  COMPREPLY=()
  if ((${#words[@]} == 1)) || [[ ${words[1]} == help ]]; then
    help=$("$dezip" --help)
    _dezip_offer < <(_dezip_commands; [[ $current == -* ]] && _dezip_options)
  else
    help=$("$dezip" "${words[1]}" --help 2>/dev/null | sed '/^Examples:/,$d')
    _dezip_argument
  fi

  # It replaces only what follows the last such character. In quotes it takes the text as it is.
  local before=${current%"${current##*[:=]}"}
  [[ $2 == "$current" || $2 == *[:=]* ]] || COMPREPLY=("${COMPREPLY[@]#"$before"}")
  [[ ${COMP_LINE:0:COMP_POINT} != *[\"\']"$2" ]] || COMPREPLY=("${COMPREPLY[@]//\\/}")
}

complete -F _dezip dezip
