package io.geosieve.plan;

/** Which half of its work a node does that can be split between threads and the merge. */
public enum Step {
    /** Both, as the analyzer makes it. */
    WHOLE,
    PARTIAL,
    FINAL
}
