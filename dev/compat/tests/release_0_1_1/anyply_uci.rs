use anyply_uci::UciPlayer as _;
