if find_other; then exec "$other" "$@"; fi
