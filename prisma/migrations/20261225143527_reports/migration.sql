-- AlterTable
ALTER TABLE "assignment" ADD COLUMN     "ended_by" TEXT,
ADD COLUMN     "targets" JSONB,
ALTER COLUMN "tier_id" DROP NOT NULL;

-- AlterTable
ALTER TABLE "organisation" ADD COLUMN     "time_zone" TEXT NOT NULL DEFAULT 'UTC';

-- AlterTable
ALTER TABLE "tier_rule" ADD COLUMN     "ended_by" TEXT;

-- AlterTable
ALTER TABLE "tier_version" ADD COLUMN     "ended_by" TEXT;

-- AlterTable
ALTER TABLE "timer" ADD COLUMN     "tallied_until" TIMESTAMPTZ(3) NOT NULL DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone;

-- CreateTable
CREATE TABLE "day_tally" (
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "day" TIMESTAMPTZ(3) NOT NULL,
    "tally" TEXT NOT NULL,

    CONSTRAINT "day_tally_pkey" PRIMARY KEY ("workload_id","day")
);

-- CreateTable
CREATE TABLE "report" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "period_from" TIMESTAMPTZ(3) NOT NULL,
    "period_until" TIMESTAMPTZ(3) NOT NULL,
    "time_zone" TEXT NOT NULL,
    "scope" JSONB NOT NULL,
    "revision" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "issued_at" TIMESTAMPTZ(3) NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'working',
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leased_until" TIMESTAMPTZ(3),
    "summary" JSONB,
    "announce_to" UUID[] DEFAULT ARRAY[]::UUID[],

    CONSTRAINT "report_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "report_file" (
    "organisation_id" UUID NOT NULL,
    "report_id" UUID NOT NULL,
    "format" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "report_file_pkey" PRIMARY KEY ("report_id","format")
);

-- CreateTable
CREATE TABLE "report_sign_off" (
    "organisation_id" UUID NOT NULL,
    "report_id" UUID NOT NULL,
    "reviewer" TEXT NOT NULL,
    "comment" TEXT NOT NULL,
    "signed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "report_sign_off_pkey" PRIMARY KEY ("report_id","reviewer")
);

-- CreateTable
CREATE TABLE "report_link" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "report_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "report_link_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "report_schedule" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "every" TEXT NOT NULL,
    "scope" JSONB NOT NULL,
    "channel_ids" UUID[] DEFAULT ARRAY[]::UUID[],
    "author" TEXT NOT NULL,
    "next_within" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "report_schedule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "risk_exception" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "scenario" TEXT,
    "owner" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "accepted_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "withdrawn_at" TIMESTAMPTZ(3),

    CONSTRAINT "risk_exception_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "report_organisation_id_issued_at_idx" ON "report"("organisation_id", "issued_at");

-- CreateIndex
CREATE INDEX "report_state_idx" ON "report"("state");

-- CreateIndex
CREATE UNIQUE INDEX "report_link_hash_key" ON "report_link"("hash");

-- CreateIndex
CREATE INDEX "report_link_report_id_idx" ON "report_link"("report_id");

-- CreateIndex
CREATE INDEX "report_schedule_organisation_id_idx" ON "report_schedule"("organisation_id");

-- CreateIndex
CREATE INDEX "risk_exception_organisation_id_idx" ON "risk_exception"("organisation_id");

-- CreateIndex
CREATE INDEX "risk_exception_workload_id_idx" ON "risk_exception"("workload_id");

-- AddForeignKey
ALTER TABLE "day_tally" ADD CONSTRAINT "day_tally_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report" ADD CONSTRAINT "report_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report_file" ADD CONSTRAINT "report_file_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "report"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report_sign_off" ADD CONSTRAINT "report_sign_off_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "report"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report_link" ADD CONSTRAINT "report_link_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "report"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report_schedule" ADD CONSTRAINT "report_schedule_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "risk_exception" ADD CONSTRAINT "risk_exception_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;
