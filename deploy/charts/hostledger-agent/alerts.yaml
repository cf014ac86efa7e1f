# Prometheus rules for agents. Replicas are told apart by `instance` and `pod`; other labels are kept.
groups:
  - name: hostledger-agent
    rules:
      - alert: HostledgerAgentLeaderless
        expr: max without (instance, pod) (hostledger_agent_leader) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Agents run, and none is active. Their /readyz and their logs say why.
      - alert: HostledgerAgentLagging
        expr: max without (instance, pod) (hostledger_agent_lag_seconds) > 120
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The cluster is over two minutes behind the ledger. Read the active agent's log.
      - alert: HostledgerAgentRefused
        expr: |
          sum without (instance, pod, method) (
            rate(hostledger_agent_kubernetes_requests_total{code=~"0|401|403|5.."}[5m])
          ) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The agent's requests for {{ $labels.resource }} keep ending in {{ $labels.code }}. Check its rights.
