# Keep a generator open, and ask it one mention at a time. usage: Rscript link.R TERMINOLOGY MENTIONS

# R's pipes go one way, so the answers come back through a named pipe.
open_generator <- function(terminology) {
  path <- tempfile()
  system2("mkfifo", shQuote(path))
  command <- paste("cand-cos -k 3 --end-mark >", shQuote(path), "-d", shQuote(terminology))
  list(ask = pipe(command, "w"), answers = fifo(path, "r", blocking = TRUE))
}

# A data frame, best first. --end-mark ends each answer with a blank line.
candidates <- function(generator, mention) {
  writeLines(gsub("\\s+", " ", mention), generator$ask)
  flush(generator$ask)
  rows <- character()
  while (!identical(row <- readLines(generator$answers, n = 1), "")) {
    if (length(row) == 0 || startsWith(row, "\x18")) stop("the generator failed")
    rows <- c(rows, row)
  }
  types <- c(mention = "character", rank = "integer", score = "numeric",
             ids = "character", name = "character")
  found <- read.delim(text = rows, header = FALSE, quote = "", na.strings = character(),
                      col.names = names(types), colClasses = types)
  found[found$rank > 0, c("mention", "score", "ids", "name")]
}

files <- commandArgs(trailingOnly = TRUE)
generator <- open_generator(files[1])
for (mention in sub(".*\t", "", readLines(files[2]))) {
  write.table(candidates(generator, mention), sep = "\t", quote = FALSE,
              row.names = FALSE, col.names = FALSE)
}
invisible(lapply(generator, close))
