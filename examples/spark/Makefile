# Count a corpus, link mentions and link raw text in shards, with Apache Spark.
# It needs Java 17 and pip install pyspark.
#   make [CORPUS=… TOPICS=… TERMINOLOGY=… MENTIONS=… NOTES=…]   the results, in out/
#   make check                                                  compare them with one process's
# On a cluster, set MASTER. Its workers need the tools, the inputs and out/ at the same paths.
PYSPARK_PYTHON ?= python3
export PYSPARK_PYTHON
MASTER ?= local[*]
SHARDS ?= 4

sharded = $(PYSPARK_PYTHON) pipe.py '$(MASTER)' $(SHARDS) $(abspath $(2)) '$(1)'

include ../sharded.mk
