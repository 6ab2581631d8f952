# An engine that misbehaves as its first argument says. It writes what it is told to the file that
# the second names, after the numbers of its own process and of a child that would outlive it.
fault=$1
log=${2:-/dev/null}
sleep 600 &
echo "$$ $!" >>"$log"
[ "$fault" = mute ] && wait
while read -r line; do
    echo "$line" >>"$log"
    case "$line" in
    uci)
        printf 'id name Mock \377\r\noption name Skill Level type spin\r\n'
        echo "option name UCI_Elo type spin default 1350 min 1350 max 2850"
        echo "option name UCI_LimitStrength type check default false"
        echo "option name MultiPV type spin default 1 min 1 max 2"
        printf 'uciok\r\n'
        ;;
    isready) echo readyok ;;
    stop) case "$fault" in dawdle | overrun) echo "bestmove e2e4" ;; esac ;;
    go*)
        case "$fault" in
        none) printf 'info depth 2 score cp 31 nodes 7 pv e2e4 e7e5\nbestmove e2e4 ponder e7e5\n' ;;
        crash) exit 3 ;;
        overrun) echo "info depth 9 score cp 31 nodes 9000 pv e2e4" ;;
        hang) wait ;;
        chatter) while echo "info string thinking"; do sleep 0.1; done ;;
        flood) yes "info string $(printf %0500d 0)" ;;
        endless_line) cat /dev/zero ;;
        illegal) echo "bestmove e2e5" ;;
        esac
        ;;
    esac
done
