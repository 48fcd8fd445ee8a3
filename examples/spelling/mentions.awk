# Turns codespell's "wrong->right, other," into mentions: "right|other", a tab and "wrong".
# The first file is the word list. A misspelling is kept if it isn't there and a correction is.
BEGIN { FS = "->|, *" }
FNR == NR { is_word[$0] = 1; next }
!($1 in is_word) {
    gold = ""
    for (i = 2; i <= NF; i++)
        if (tolower($i) in is_word)
            gold = gold (gold == "" ? "" : "|") tolower($i)
    if (gold != "")
        print gold "\t" $1
}
