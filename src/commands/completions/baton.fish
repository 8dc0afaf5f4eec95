# Tab completion for Baton. In ~/.config/fish/config.fish: baton completions fish | source

function __baton_complete
    set -l words (commandline -opc)
    set -l program 1
    test $words[1] = git; and set program (contains -i baton $words)
    set -e words[1..$program]
    set -l current (commandline -ct)
    set -l flag (string match -r -- '^--[^=]+=' "$current")
    for line in (git-baton complete -- $words "$current" 2>/dev/null)
        if test "$line" = :files
            __fish_complete_path (string replace -r -- '^--[^=]+=' '' "$current")
        else
            printf '%s\n' $line
        end
    end | string replace -r -- '^' "$flag"
end

complete -c baton -f -a '(__baton_complete)'
complete -c git-baton -f -a '(__baton_complete)'
complete -c git -f -n '__fish_git_using_command baton' -a '(__baton_complete)'
