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
    uci) printf 'id name Mock \377\r\noption name Skill Level type spin\r\nuciok\r\n' ;;
    isready) echo readyok ;;
    stop) [ "$fault" = dawdle ] && echo "bestmove e2e4" ;;
    go*)
        case "$fault" in
        none) printf 'info depth 2 score cp 31 nodes 7 pv e2e4 e7e5\nbestmove e2e4 ponder e7e5\n' ;;
        crash) exit 3 ;;
        hang) wait ;;
        chatter) while echo "info string thinking"; do sleep 0.1; done ;;
        flood) yes "info string $(printf %0500d 0)" ;;
        endless_line) cat /dev/zero ;;
        illegal) echo "bestmove e2e5" ;;
        esac
        ;;
    esac
done
