-- CreateTable
CREATE TABLE "organisation" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "sample" BOOLEAN NOT NULL DEFAULT false,
    "assumptions" JSONB NOT NULL DEFAULT '{}',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "organisation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "app_user" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT,
    "password_hash" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "app_user_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "membership" (
    "organisation_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "role" TEXT NOT NULL DEFAULT 'owner',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "membership_pkey" PRIMARY KEY ("organisation_id","user_id")
);

-- CreateTable
CREATE TABLE "token" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "cluster_id" UUID,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "cluster" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "cluster_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reporter" (
    "id" SERIAL NOT NULL,
    "organisation_id" UUID NOT NULL,
    "cluster_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "agent_version" TEXT,
    "last_observed_at" TIMESTAMPTZ(3),
    "interval_seconds" DOUBLE PRECISION NOT NULL DEFAULT 30,
    "skew_seconds" INTEGER NOT NULL DEFAULT 0,
    "sources" JSONB NOT NULL DEFAULT '[]',
    "missing_report" BOOLEAN NOT NULL DEFAULT false,
    "lapses_at" TIMESTAMPTZ(3),

    CONSTRAINT "reporter_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "journal_entry" (
    "organisation_id" UUID NOT NULL,
    "reporter_id" INTEGER NOT NULL,
    "report_id" TEXT NOT NULL,
    "observed_at" TIMESTAMPTZ(3) NOT NULL,
    "skew_seconds" INTEGER NOT NULL,
    "settles" BOOLEAN NOT NULL,
    "header" JSONB NOT NULL,
    "statements" BYTEA,

    CONSTRAINT "journal_entry_pkey" PRIMARY KEY ("reporter_id","report_id")
);

-- CreateTable
CREATE TABLE "contact" (
    "organisation_id" UUID NOT NULL,
    "reporter_id" INTEGER NOT NULL,
    "valid_from" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3) NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "contact_pkey" PRIMARY KEY ("reporter_id","valid_from")
);

-- CreateTable
CREATE TABLE "fact" (
    "id" BIGSERIAL NOT NULL,
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "reporter_id" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "valid_from" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3) NOT NULL,
    "counts_from" TIMESTAMPTZ(3) NOT NULL,
    "future_dated" BOOLEAN NOT NULL,

    CONSTRAINT "fact_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "lag_series" (
    "id" SERIAL NOT NULL,
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "reporter_id" INTEGER NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "lag_series_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "lag_sample" (
    "series_id" INTEGER NOT NULL,
    "observed_at" TIMESTAMPTZ(3) NOT NULL,
    "interval_seconds" DOUBLE PRECISION NOT NULL,
    "points" DOUBLE PRECISION[],

    CONSTRAINT "lag_sample_pkey" PRIMARY KEY ("series_id","observed_at")
) PARTITION BY RANGE (observed_at);

-- CreateTable
CREATE TABLE "lag_rollup" (
    "series_id" INTEGER NOT NULL,
    "observed_at" TIMESTAMPTZ(3) NOT NULL,
    "interval_seconds" DOUBLE PRECISION NOT NULL,
    "points" DOUBLE PRECISION[],

    CONSTRAINT "lag_rollup_pkey" PRIMARY KEY ("series_id","observed_at")
);

-- CreateTable
CREATE TABLE "workload" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "cluster_id" UUID NOT NULL,
    "namespace" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "retired_at" TIMESTAMPTZ(3)[] DEFAULT ARRAY[]::TIMESTAMPTZ(3)[],

    CONSTRAINT "workload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "timer" (
    "workload_id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "redo_from" TIMESTAMPTZ(3) NOT NULL,
    "follows_lag" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "timer_pkey" PRIMARY KEY ("workload_id")
);

-- CreateTable
CREATE TABLE "assessment" (
    "workload_id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "assessed_at" TIMESTAMPTZ(3) NOT NULL,
    "status" TEXT NOT NULL,
    "tier" TEXT,
    "uncovered" BOOLEAN NOT NULL,
    "questions" JSONB NOT NULL,
    "summary" JSONB NOT NULL,

    CONSTRAINT "assessment_pkey" PRIMARY KEY ("workload_id")
);

-- CreateTable
CREATE TABLE "status_span" (
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "scenario" TEXT NOT NULL,
    "standing" TEXT NOT NULL,
    "valid_from" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "status_span_pkey" PRIMARY KEY ("workload_id","scenario","valid_from")
);

-- CreateTable
CREATE TABLE "answer" (
    "organisation_id" UUID NOT NULL,
    "cluster_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "answered_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "answer_pkey" PRIMARY KEY ("cluster_id","kind","subject")
);

-- CreateTable
CREATE TABLE "tier" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,

    CONSTRAINT "tier_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tier_version" (
    "id" SERIAL NOT NULL,
    "organisation_id" UUID NOT NULL,
    "tier_id" UUID NOT NULL,
    "definition" JSONB NOT NULL,
    "author" TEXT NOT NULL,
    "valid_from" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3),

    CONSTRAINT "tier_version_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tier_rule" (
    "id" SERIAL NOT NULL,
    "organisation_id" UUID NOT NULL,
    "tier_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "match" JSONB NOT NULL,
    "author" TEXT NOT NULL,
    "valid_from" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3),

    CONSTRAINT "tier_rule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "assignment" (
    "id" SERIAL NOT NULL,
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "tier_id" UUID NOT NULL,
    "author" TEXT NOT NULL,
    "valid_from" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3),

    CONSTRAINT "assignment_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "app_user_email_key" ON "app_user"("email");

-- CreateIndex
CREATE INDEX "membership_user_id_idx" ON "membership"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "token_hash_key" ON "token"("hash");

-- CreateIndex
CREATE INDEX "token_organisation_id_idx" ON "token"("organisation_id");

-- CreateIndex
CREATE UNIQUE INDEX "cluster_organisation_id_name_key" ON "cluster"("organisation_id", "name");

-- CreateIndex
CREATE INDEX "reporter_lapses_at_idx" ON "reporter"("lapses_at");

-- CreateIndex
CREATE UNIQUE INDEX "reporter_cluster_id_name_key" ON "reporter"("cluster_id", "name");

-- CreateIndex
CREATE INDEX "journal_entry_reporter_id_observed_at_idx" ON "journal_entry"("reporter_id", "observed_at");

-- CreateIndex
CREATE INDEX "fact_workload_id_valid_until_idx" ON "fact"("workload_id", "valid_until");

-- CreateIndex
CREATE INDEX "fact_workload_id_key_idx" ON "fact"("workload_id", "key") WHERE ("future_dated" = true);

-- CreateIndex
CREATE UNIQUE INDEX "lag_series_workload_id_reporter_id_key_key" ON "lag_series"("workload_id", "reporter_id", "key");

-- CreateIndex
CREATE INDEX "workload_organisation_id_idx" ON "workload"("organisation_id");

-- CreateIndex
CREATE UNIQUE INDEX "workload_cluster_id_namespace_kind_name_key" ON "workload"("cluster_id", "namespace", "kind", "name");

-- CreateIndex
CREATE INDEX "timer_due_at_idx" ON "timer"("due_at");

-- CreateIndex
CREATE INDEX "assessment_organisation_id_status_idx" ON "assessment"("organisation_id", "status");

-- CreateIndex
CREATE INDEX "status_span_organisation_id_scenario_valid_until_idx" ON "status_span"("organisation_id", "scenario", "valid_until");

-- CreateIndex
CREATE INDEX "tier_organisation_id_idx" ON "tier"("organisation_id");

-- CreateIndex
CREATE INDEX "tier_version_organisation_id_idx" ON "tier_version"("organisation_id");

-- CreateIndex
CREATE INDEX "tier_rule_organisation_id_idx" ON "tier_rule"("organisation_id");

-- CreateIndex
CREATE INDEX "assignment_workload_id_idx" ON "assignment"("workload_id");

-- AddForeignKey
ALTER TABLE "membership" ADD CONSTRAINT "membership_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "membership" ADD CONSTRAINT "membership_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "app_user"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "token" ADD CONSTRAINT "token_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "token" ADD CONSTRAINT "token_cluster_id_fkey" FOREIGN KEY ("cluster_id") REFERENCES "cluster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "cluster" ADD CONSTRAINT "cluster_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reporter" ADD CONSTRAINT "reporter_cluster_id_fkey" FOREIGN KEY ("cluster_id") REFERENCES "cluster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "journal_entry" ADD CONSTRAINT "journal_entry_reporter_id_fkey" FOREIGN KEY ("reporter_id") REFERENCES "reporter"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "contact" ADD CONSTRAINT "contact_reporter_id_fkey" FOREIGN KEY ("reporter_id") REFERENCES "reporter"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "fact" ADD CONSTRAINT "fact_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lag_series" ADD CONSTRAINT "lag_series_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "workload" ADD CONSTRAINT "workload_cluster_id_fkey" FOREIGN KEY ("cluster_id") REFERENCES "cluster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "timer" ADD CONSTRAINT "timer_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "assessment" ADD CONSTRAINT "assessment_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "status_span" ADD CONSTRAINT "status_span_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "answer" ADD CONSTRAINT "answer_cluster_id_fkey" FOREIGN KEY ("cluster_id") REFERENCES "cluster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tier" ADD CONSTRAINT "tier_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tier_version" ADD CONSTRAINT "tier_version_tier_id_fkey" FOREIGN KEY ("tier_id") REFERENCES "tier"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tier_rule" ADD CONSTRAINT "tier_rule_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "assignment" ADD CONSTRAINT "assignment_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;
