#include "text/stop_lists.h"

#include "base/span.h"

// Function words only. Pieces such as "ll" and "isn" are what contractions split into.
static const struct {
    const char *names, *words;
} lists[] = {
    {"en|english",
     "a about above across after again against all almost along already also although always am "
     "among an and another any are aren around as at be because been before being below between "
     "both but by can cannot could couldn d did didn do does doesn doing don down during each "
     "either else even ever every few for from further had hadn has hasn have haven having he "
     "her here hers herself him himself his how however i if in into is isn it its itself just "
     "ll m many may me might more most much must mustn my myself neither no nor not now of off "
     "often on once only onto or other others our ours ourselves out over own per rather re s "
     "same shall she should shouldn since so some still such t than that the their theirs them "
     "themselves then there therefore these they this those though through thus to too toward "
     "towards under until up upon us ve very via was wasn we were weren what when where whether "
     "which while who whom whose why will with within without would wouldn yet you your yours "
     "yourself yourselves"},
    {"de|german",
     "aber alle allem allen aller alles als also am an andere anderen auch auf aus bei beim bin "
     "bis bist da damit dann das dass dein deine dem den denn der deren des dessen dich die dies "
     "diese diesem diesen dieser dieses dir doch dort du durch ein eine einem einen einer eines "
     "er es etwas euch euer für gegen gewesen habe haben hat hatte hatten hier ich ihm ihn ihnen "
     "ihr ihre ihrem ihren ihrer im in ins ist jede jedem jeden jeder jedes kann kein keine "
     "können man mein meine mich mir mit muss nach nicht nichts noch nun nur ob oder ohne sehr "
     "sein seine seinem seinen seiner seit sich sie sind so soll sondern sowie über um und uns "
     "unser unter vom von vor während war waren was weil welche wenn wer werden wie wieder wir "
     "wird wo wurde wurden zu zum zur zwischen"},
    {"es|spanish",
     "a al algo algunas algunos ante antes aquel como con contra cual cuando de del desde donde "
     "durante e el él ella ellas ellos en entre era eran es esa esas ese eso esos esta está "
     "están estas este esto estos fue fueron ha había han hasta hay la las le les lo los más me "
     "mi mis mucho muy nada ni no nos nosotros o otra otras otro otros para pero por porque que "
     "qué quien se ser si sí sido sin sobre son su sus también te tiene todo todos tu tú tus un "
     "una unas uno unos y ya yo"},
    {"fr|french",
     "a à ai ainsi au aussi aux avait avec avoir c ce cela celle celui ces cet cette comme d "
     "dans de des donc dont du elle elles en entre es est et étaient était été être eu eux il "
     "ils j je l la le les leur leurs lui m ma mais me même mes moi mon n ne ni nos notre nous "
     "on ont ou où par pas plus pour qu que qui s sa sans se sera ses si son sont sous suis sur "
     "t ta te tes toi ton tous tout toute toutes très tu un une vos votre vous y"},
    {"it|italian",
     "a ad agli ai al all alla alle allo anche c che chi ci come con cui d da dai dal dall dalla "
     "dalle degli dei del dell della delle dello di dove e è ed era erano essere fra fu gli ha "
     "hanno ho i il in io l la le lei lo loro lui ma mi mia mio ne negli nei nel nell nella "
     "nelle noi non o per perché più quale quando quella quello questa questi questo se si sia "
     "sono su sua sue sui sul sulla suo suoi ti tra tu tutti tutto un una uno vi voi"},
    {"nl|dutch",
     "aan al alle als ben bij daar dan dat de deze die dit doch door dus een en er geen geweest "
     "haar had heb hebben heeft hem hen het hier hij hoe hun ik in is je kan kunnen maar me meer "
     "men met mij mijn moet na naar niet niets nog nu of om omdat onder ons ook op over te tegen "
     "toch toen tot tussen u uit uw van veel voor want waren was wat we wel werd wie wij worden "
     "wordt zal ze zich zij zijn zo zonder zou"},
    {"pt|portuguese",
     "a à ao aos aquela aquele as às até com como da das de dela dele deles depois do dos e é "
     "ela elas ele eles em entre era eram essa esse esta está estão este eu foi foram há isso "
     "isto já lhe mais mas me mesmo meu minha muito na não nas nem no nos nós num numa o os ou "
     "para pela pelas pelo pelos por qual quando que quem são se sem ser seu seus só sobre sua "
     "suas também te tem têm ter tinha tu um uma você"},
    {"ru|russian",
     "а без бы был была были было быть в вам вас во вот все всё всех вы где да даже для до его "
     "ее её ей ему если есть еще ещё же за здесь и из или им их к как ко когда которая которые "
     "который кто ли между меня мне мы на над нам нас не него нее нет ни них но о об он она они "
     "оно от по под после при про с себя со та так также там те тем то того только том тот ты у "
     "уже чем через что чтобы эта эти это этого этой этом этот я"},
};

const char *built_in_stop_words(const char *language)
{
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        if (span_choice(span_of(language), lists[list].names) >= 0)
            return lists[list].words;
    return NULL;
}
