package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.JobStatus;
import com.hazelcast.jet.impl.JobCoordinationService;
import com.hazelcast.jet.impl.MasterContext;
import com.hazelcast.jet.impl.TerminationMode;
import com.hazelcast.jet.impl.util.Util;
import java.lang.reflect.Method;
import java.util.List;

/**
 * Jet registers a job before it stores the job's record. If storing fails, as when a member dies at that moment, the job keeps
 * its name and is never started. Nor does cancelling end it, since only a start looks at that request. Hence the internal classes.
 */
public final class UnstartedJobs {
    /** A submission that is merely slow may be cancelled too. Its job is then submitted again, like any that has ended. */
    private static final long PATIENCE_MILLIS = 5000;

    private UnstartedJobs() {}

    /** Ends such jobs. Call it on the oldest member. */
    public static void cancel(HazelcastInstance member) {
        JobCoordinationService jobs = Util.getJetServiceBackend(member).getJobCoordinationService();
        for (MasterContext job : List.copyOf(jobs.getMasterContexts().values())) {
            if (job.jobStatus() == JobStatus.NOT_RUNNING
                    && !job.jobExecutionRecord().executed()
                    && System.currentTimeMillis() - job.jobRecord().getCreationTime() > PATIENCE_MILLIS) {
                jobs.terminateJob(job.jobId(), TerminationMode.CANCEL_FORCEFUL, false)
                        .join();
                start(jobs, job.jobId());
            }
        }
    }

    private static void start(JobCoordinationService jobs, long jobId) {
        try {
            Method restart = JobCoordinationService.class.getDeclaredMethod("restartJob", long.class);
            restart.setAccessible(true);
            restart.invoke(jobs, jobId);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
