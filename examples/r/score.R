# Score topics, and get a data frame. usage: Rscript score.R TOPICS CORPUS

npmi <- function(topics_file, corpus_file) {
  topics <- tempfile()
  on.exit(unlink(topics))
  pipeline <- 'tokenize --topics "$1" > "$3" &&
    tokenize "$2" | cooc-count -t "$3" -w 10 | pmi -t "$3" --measure c_npmi'
  arguments <- c("-o", "pipefail", "-c", pipeline, "npmi", topics_file, corpus_file, topics)
  rows <- system2("bash", shQuote(arguments), stdout = TRUE)
  if (!is.null(attr(rows, "status"))) stop("the pipeline failed")
  # Streams have no header and no quoting. A missing score is NA, as in R.
  read.delim(text = rows, header = FALSE, quote = "", col.names = c("topic", "npmi", "words"))
}

files <- commandArgs(trailingOnly = TRUE)
writeLines(as.character(npmi(files[1], files[2])$npmi))
