package io.geosieve.grid;

import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.instance.impl.DefaultNodeContext;
import com.hazelcast.instance.impl.DefaultNodeExtension;
import com.hazelcast.instance.impl.HazelcastInstanceFactory;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.instance.impl.NodeExtension;
import com.hazelcast.internal.networking.ChannelInitializer;
import com.hazelcast.internal.networking.InboundHandler;
import com.hazelcast.internal.server.ServerConnection;
import com.hazelcast.internal.server.ServerContext;
import com.hazelcast.logging.LogEvent;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts a Hazelcast member whose cluster name is a secret. What that needs has no setting, hence the internal classes. */
public final class GridMember {
    private static final Pattern REFUSED =
            Pattern.compile("could not join cluster at node: \\[(.+)](:\\d+) .*cluster-name");

    private GridMember() {}

    public static HazelcastInstance start(Config config) {
        return HazelcastInstanceFactory.newHazelcastInstance(config, null, new DefaultNodeContext() {
            @Override
            public NodeExtension createNodeExtension(Node node) {
                node.getLoggingService().addLogListener(Level.WARNING, GridMember::explainRefusal);
                return new Guarded(node);
            }
        });
    }

    /** Hazelcast tells only its own log, which users do not see, and blames the name alone. */
    private static void explainRefusal(LogEvent event) {
        Matcher refused = REFUSED.matcher(String.valueOf(event.getLogRecord().getMessage()));
        if (refused.find()) {
            System.getLogger(GridMember.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "the member " + refused.group(1) + refused.group(2)
                                    + " has another token or cluster-name, and refuses this one. Give all members the same --token-file");
        }
    }

    private static final class Guarded extends DefaultNodeExtension {
        Guarded(Node node) {
            super(node);
        }

        @Override
        public void printNodeInfo() {
            // Hazelcast's banner holds the cluster name.
        }

        @Override
        public Function<EndpointQualifier, ChannelInitializer> createChannelInitializerFn(ServerContext context) {
            return qualifier -> new MemberChannelInitializer(context);
        }

        /**
         * Hazelcast asks another member for the name only when it joins, and reads its packets before that. A member that
         * has no others therefore closes such a connection at once. Clients do not pass through here.
         */
        @Override
        @SuppressWarnings("rawtypes")
        public InboundHandler[] createInboundHandlers(
                EndpointQualifier qualifier, ServerConnection connection, ServerContext context) {
            if (!node.getConfig().getNetworkConfig().getJoin().getTcpIpConfig().isEnabled()) {
                throw new IllegalStateException("this member runs alone, and talks to no other member");
            }
            return super.createInboundHandlers(qualifier, connection, context);
        }
    }
}
