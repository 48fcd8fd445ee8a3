# gnuplot -c plot.gp summary.tsv > plot.svg
set terminal svg size 860,360 font "sans,13" background "white"
set datafile separator tab
set datafile missing "NA"
set multiplot layout 1,2
set border 3
set tics nomirror
set grid ytics
set offsets graph 0.05, graph 0.05, graph 0.05, graph 0.05
set xlabel "topics"
unset key

set title "Held-out perplexity (lower is better)"
plot ARG1 skip 1 using 1:2:xtic(1) with linespoints pointtype 7 linewidth 2 linecolor "#0072b2"
set title "Mean NPMI (higher is better)"
plot ARG1 skip 1 using 1:3:xtic(1) with linespoints pointtype 7 linewidth 2 linecolor "#d55e00"
unset multiplot
