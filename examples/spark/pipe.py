"""Run a pipeline on each partition of a file, and print the outputs in order.

usage: pipe.py MASTER PARTITIONS FILE PIPELINE
"""

import os
import shlex
import sys

from pyspark import SparkConf, SparkContext

master, partitions, path, pipeline = sys.argv[1:]
settings = SparkConf().setMaster(master).setAppName("lexpipe").set("spark.log.level", "ERROR")
with SparkContext(conf=settings) as spark:
    # pipe() starts no shell, passes on no environment and ignores a failure unless it is told.
    command = shlex.join(["bash", "-o", "pipefail", "-c", pipeline])
    output = spark.textFile(path, int(partitions)).pipe(
        command, env={"PATH": os.environ["PATH"]}, checkCode=True
    )
    for line in output.collect():  # saveAsTextFile suits an output too large for the driver
        print(line)
