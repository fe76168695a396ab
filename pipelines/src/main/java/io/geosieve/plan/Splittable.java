package io.geosieve.plan;

/** A node whose work each thread can begin, and one can finish. */
public interface Splittable {
    Step step();

    PlanNode input();

    PlanNode at(Step step, PlanNode input);
}
