# gnuplot -c plot.gp FOLDER 'NAME...': coverage against k, a line for each FOLDER/NAME.tsv.
set terminal svg size 720,440 font "sans-serif,13" background "white" noenhanced
set datafile separator tab
set datafile missing "NA"
set logscale x 2
set xrange [1:*]
set yrange [*:1]
set xtics 1, 2 nomirror
set ytics nomirror
set border 3
set grid ytics linetype 1 linecolor "#dddddd"
set xlabel "candidates for each mention (k)"
set ylabel "share of mentions covered"
set key bottom right Left reverse
colours = "#e69f00 #56b4e9 #009e73 #cc79a7 #000000"
plot for [i = 1:words(ARG2)] ARG1."/".word(ARG2, i).".tsv" using "cutoff":"coverage" \
    with linespoints linewidth 2 pointtype 2 * i + 3 pointsize 0.6 \
    linecolor rgb word(colours, i) title word(ARG2, i)
