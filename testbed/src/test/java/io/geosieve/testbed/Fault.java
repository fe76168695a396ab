package io.geosieve.testbed;

/** What {@link Faults} can do to a cluster. "All" means all members that run and are not paused. */
enum Fault {
    KILL_ONE,
    KILL_TWO,
    KILL_ALL,
    TERMINATE_ONE,
    /** Each member gets SIGTERM once the one before has ended, as in a rolling reboot. */
    TERMINATE_IN_TURN,
    TERMINATE_TOGETHER,
    /** SIGSTOP, for less time than the failure detector waits. */
    SHORT_PAUSE,
    /** SIGSTOP, until the other members and the clients have given the member up. */
    LONG_PAUSE,
    /** Neither members nor the SDK reach one member. It still has the data-dir, and still gets POSTs. */
    SPLIT,
    FULL_DISK,
    /** All members are killed, and each log then ends in garbage or half an entry, as after a power cut. */
    TORN_WRITE
}
